//! Holds the plain code, under every kind of rules, to a model that shares no code with them, not even the grid.

use std::collections::BTreeSet;

use concentration_columns::columns::{BlockManager, Cell, Direction, Piece, Rules, Symbols};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Way = (&'static str, isize, isize);
const WAYS: [Way; 4] =
    [("horizontal", 0, 1), ("vertical", 1, 0), ("diagonal_down", 1, 1), ("diagonal_up", -1, 1)];

struct Model {
    rows: Vec<Vec<char>>,
    line_length: usize,
    ways: Vec<Way>,
}

impl Model {
    fn text(&self) -> String {
        self.rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
    }

    fn at(&self, row: isize, col: isize) -> char {
        let row = self.rows.get(row as usize);
        row.and_then(|row| row.get(col as usize)).copied().unwrap_or('.')
    }

    fn lines(&self) -> BTreeSet<Vec<Cell>> {
        let mut lines = BTreeSet::new();
        for row in 0..self.rows.len() as isize {
            for col in 0..self.rows[0].len() as isize {
                for &(_, down, right) in &self.ways {
                    let symbol = self.at(row, col);
                    if symbol == '.' || self.at(row - down, col - right) == symbol {
                        continue;
                    }
                    let along = (0..).map(|steps| (row + steps * down, col + steps * right));
                    let run = along.take_while(|&(row, col)| self.at(row, col) == symbol);
                    lines.insert(run.map(|(row, col)| (row as usize, col as usize)).collect());
                }
            }
        }
        lines.retain(|line: &Vec<Cell>| line.len() >= self.line_length);
        lines
    }

    fn matches(&self) -> BTreeSet<Cell> {
        self.lines().into_iter().flatten().collect()
    }

    fn free(&self, col: usize) -> usize {
        self.rows.iter().take_while(|row| row[col] == '.').count()
    }

    fn add(&mut self, piece: &str, col: usize) -> bool {
        let Some(top) = self.free(col).checked_sub(piece.len()) else { return false };
        (top..).zip(piece.chars()).for_each(|(row, symbol)| self.rows[row][col] = symbol);
        true
    }

    fn gravity(&mut self) {
        for col in 0..self.rows[0].len() {
            let mut column: Vec<char> = self.rows.iter().map(|row| row[col]).collect();
            column.sort_by_key(|&symbol| symbol != '.');
            self.rows.iter_mut().zip(column).for_each(|(row, symbol)| row[col] = symbol);
        }
    }

    fn cascade(&mut self) -> Vec<usize> {
        let mut rounds = Vec::new();
        while !self.matches().is_empty() {
            rounds.push(self.matches().len());
            self.matches().into_iter().for_each(|(row, col)| self.rows[row][col] = '.');
            self.gravity();
        }
        rounds
    }
}

#[derive(Clone, Debug)]
enum Call {
    Add(String, usize),
    Remove(usize, usize),
    Cascade,
}

fn boards() -> impl Strategy<Value = Vec<Vec<char>>> {
    let fillings = prop::sample::select(vec![".", "...ab", ".abc", "ab", "aaaaaab"]);
    (1..20_usize, 1..11_usize, fillings).prop_flat_map(|(rows, cols, filling)| {
        let cell = prop::sample::select(filling.chars().collect::<Vec<_>>());
        prop::collection::vec(prop::collection::vec(cell, cols), rows)
    })
}

/// The length of a line, that of a piece, and the directions.
fn rules() -> impl Strategy<Value = (usize, usize, Vec<Way>)> {
    let any = (2..=8_usize, 1..=6_usize, prop::sample::subsequence(WAYS.to_vec(), 1..=4));
    prop_oneof![1 => Just((3, 3, WAYS.to_vec())), 2 => any]
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let call = prop_oneof![
        3 => ("[abc]{6}", 0..64_usize).prop_map(|(piece, col)| Call::Add(piece, col)),
        1 => (0..64_usize, 0..64_usize).prop_map(|(row, col)| Call::Remove(row, col)),
        2 => Just(Call::Cascade),
    ];
    prop::collection::vec(call, 1..40)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_calls_give_what_the_model_gives(
        (line_length, piece_length, ways) in rules(),
        board in boards(),
        calls in calls(),
    ) {
        let directions = Vec::from_iter(ways.iter().map(|way| Direction::named(way.0).unwrap()));
        let rules = Rules::new(line_length as i64, piece_length as i64, &directions)?;
        let (rows, cols) = (board.len(), board[0].len());
        let mut model = Model { rows: board, line_length, ways };
        let mut manager = BlockManager::from_text(&model.text(), Some(Symbols::letters(3)?), rules, 0)?;
        for call in calls {
            match call {
                Call::Add(piece, col) => {
                    let piece = &piece[..piece_length];
                    let added = manager.add_piece(Piece::from_text(piece, rules)?, (col % cols) as i64);
                    prop_assert_eq!(added.is_ok(), model.add(piece, col % cols));
                }
                Call::Remove(row, col) => {
                    manager.remove_and_drop(&[(row % rows, col % cols)].into(), &mut ());
                    model.rows[row % rows][col % cols] = '.';
                    model.gravity();
                }
                Call::Cascade => prop_assert_eq!(manager.cascade(&mut ()), model.cascade()),
            }
            prop_assert_eq!(manager.to_string(), model.text());
            prop_assert_eq!(manager.find_matches(&mut ()), model.matches());
            let mut lines: Vec<Vec<Cell>> = manager.find_lines().iter().map(|line| line.cells().collect()).collect();
            lines.sort_unstable();
            prop_assert_eq!(lines, Vec::from_iter(model.lines()));
            for col in 0..cols {
                prop_assert_eq!(manager.height(col as i64)?, rows - model.free(col));
            }
        }
    }
}
