//! Holds Board to a model that keeps nothing but each tile's state.

use concentration_columns::concentration::Board;
use concentration_columns::saved::Saved;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Down,
    Up,
    Matched,
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_calls_give_what_the_model_gives(
        (rows, pairs_a_row, seed) in (1..4_i64, 1..3_i64, any::<u64>()),
        calls in prop::collection::vec((0..8, 0..64_usize, 0..64_usize), 1..120),
    ) {
        let mut board = Board::new(rows, 2 * pairs_a_row, None, seed)?;
        let size = board.size();
        let images: Vec<String> = (0..size).map(|position| board.image_at(position).to_owned()).collect();
        let mut states = vec![State::Down; size];
        for (call, first, second) in calls {
            let (first, second) = (first % size, second % size);
            match call {
                0..3 => {
                    let expected = (states[first] == State::Down).then_some(images[first].as_str());
                    prop_assert_eq!(board.look_at_tile(first as i64).ok(), expected);
                    if expected.is_some() {
                        states[first] = State::Up;
                    }
                }
                3..7 => {
                    let legal = first != second && states[first] == State::Up && states[second] == State::Up;
                    let expected = legal.then(|| images[first] == images[second]);
                    prop_assert_eq!(board.check_match(first as i64, second as i64).ok(), expected);
                    if let Some(same) = expected {
                        states[first] = if same { State::Matched } else { State::Down };
                        states[second] = states[first];
                    }
                }
                _ => {
                    board.set_face_up(first, false);
                    for twin in (0..size).filter(|&twin| images[twin] == images[first]) {
                        if states[twin] == State::Matched {
                            states[twin] = State::Up;
                        }
                    }
                    states[first] = State::Down;
                }
            }
            for (position, &state) in states.iter().enumerate() {
                prop_assert_eq!(board.is_face_up(position), state != State::Down);
                prop_assert_eq!(board.is_matched(position), state == State::Matched);
            }
            prop_assert_eq!(board.tiles_face_up(), states.iter().filter(|&&state| state != State::Down).count());
        }
        prop_assert_eq!(Board::from_json(&board.to_json())?, board);
    }
}
