//! Holds the plain rules to a model that shares no code with them, not even the grid.

use std::collections::BTreeSet;

use concentration_columns::columns::{BlockManager, Cell, Piece, Symbols};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone)]
struct Model(Vec<Vec<char>>);

impl Model {
    fn text(&self) -> String {
        self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
    }

    fn at(&self, row: isize, col: isize) -> char {
        let row = self.0.get(row as usize);
        row.and_then(|row| row.get(col as usize)).copied().unwrap_or('.')
    }

    fn lines(&self) -> BTreeSet<Vec<Cell>> {
        let mut lines = BTreeSet::new();
        for row in 0..self.0.len() as isize {
            for col in 0..self.0[0].len() as isize {
                for (down, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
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
        lines.retain(|line: &Vec<Cell>| line.len() >= 3);
        lines
    }

    fn matches(&self) -> BTreeSet<Cell> {
        self.lines().into_iter().flatten().collect()
    }

    fn free(&self, col: usize) -> usize {
        self.0.iter().take_while(|row| row[col] == '.').count()
    }

    fn add(&mut self, piece: &str, col: usize) -> bool {
        let Some(top) = self.free(col).checked_sub(3) else { return false };
        (top..).zip(piece.chars()).for_each(|(row, symbol)| self.0[row][col] = symbol);
        true
    }

    fn gravity(&mut self) {
        for col in 0..self.0[0].len() {
            let mut column: Vec<char> = self.0.iter().map(|row| row[col]).collect();
            column.sort_by_key(|&symbol| symbol != '.');
            self.0.iter_mut().zip(column).for_each(|(row, symbol)| row[col] = symbol);
        }
    }

    fn cascade(&mut self) -> Vec<usize> {
        let mut rounds = Vec::new();
        while !self.matches().is_empty() {
            rounds.push(self.matches().len());
            self.matches().into_iter().for_each(|(row, col)| self.0[row][col] = '.');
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
    let fillings = prop::sample::select(vec![".", "...ab", ".abc", "ab"]);
    (1..20_usize, 1..8_usize, fillings).prop_flat_map(|(rows, cols, filling)| {
        let cell = prop::sample::select(filling.chars().collect::<Vec<_>>());
        prop::collection::vec(prop::collection::vec(cell, cols), rows)
    })
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let call = prop_oneof![
        3 => ("[abc]{3}", 0..64_usize).prop_map(|(piece, col)| Call::Add(piece, col)),
        1 => (0..64_usize, 0..64_usize).prop_map(|(row, col)| Call::Remove(row, col)),
        2 => Just(Call::Cascade),
    ];
    prop::collection::vec(call, 1..40)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_calls_give_what_the_model_gives(board in boards(), calls in calls()) {
        let (rows, cols, mut model) = (board.len(), board[0].len(), Model(board));
        let mut manager = BlockManager::from_text(&model.text(), Some(Symbols::letters(3)?), 0)?;
        for call in calls {
            match call {
                Call::Add(piece, col) => {
                    let added = manager.add_piece(Piece::from_text(&piece)?, (col % cols) as i64);
                    prop_assert_eq!(added.is_ok(), model.add(&piece, col % cols));
                }
                Call::Remove(row, col) => {
                    manager.remove_and_drop(&[(row % rows, col % cols)].into(), &mut ());
                    model.0[row % rows][col % cols] = '.';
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
