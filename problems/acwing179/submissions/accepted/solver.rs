//! Iterative deepening A* with the Manhattan distance.

use std::io::{self, Read};

const SIDE: usize = 3;

fn distance_home(tile: usize, cell: usize) -> usize {
    ((tile - 1) / SIDE).abs_diff(cell / SIDE) + ((tile - 1) % SIDE).abs_diff(cell % SIDE)
}

fn is_solvable(tiles: &[usize]) -> bool {
    let smaller_later = |i: usize| (i..tiles.len()).filter(move |&k| tiles[k] < tiles[i]);
    let inversions = (0..tiles.len()).flat_map(smaller_later);
    inversions.filter(|&k| tiles[k] != 0).count() & 1 == 0
}

fn neighbour(blank: usize, letter: char) -> Option<usize> {
    let (row, column) = (blank / SIDE, blank % SIDE);
    match letter {
        'u' if row > 0 => Some(blank - SIDE),
        'd' if row + 1 < SIDE => Some(blank + SIDE),
        'l' if column > 0 => Some(blank - 1),
        'r' if column + 1 < SIDE => Some(blank + 1),
        _ => None,
    }
}

struct Search {
    tiles: Vec<usize>,
    path: String,
    bound: usize,
}

impl Search {
    fn descend(&mut self, blank: usize, previous: usize, estimate: usize) -> bool {
        if self.path.len() + estimate > self.bound {
            return false;
        }
        if estimate == 0 {
            return true;
        }
        for letter in "udlr".chars() {
            if let Some(next) = neighbour(blank, letter).filter(|&next| next != previous) {
                let tile = self.tiles[next];
                let after = estimate + distance_home(tile, blank) - distance_home(tile, next);
                self.tiles.swap(blank, next);
                self.path.push(letter);
                if self.descend(next, blank, after) {
                    return true;
                }
                self.path.pop();
                self.tiles.swap(blank, next);
            }
        }
        false
    }
}

fn shortest_path(tiles: Vec<usize>) -> String {
    let blank = tiles.iter().position(|&tile| tile == 0).expect("no blank");
    let placed = tiles.iter().enumerate().filter(|(_, &tile)| tile != 0);
    let estimate = placed.map(|(cell, &tile)| distance_home(tile, cell)).sum();
    let mut search = Search {
        tiles,
        path: String::new(),
        bound: estimate,
    };
    // Each move changes the estimate by one, so the length has the estimate's parity.
    while !search.descend(blank, blank, estimate) {
        search.bound += 2;
    }
    search.path
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let words = input.split_whitespace();
    let tiles: Vec<usize> = words.map(|word| word.parse().unwrap_or(0)).collect();
    if is_solvable(&tiles) {
        println!("{}", shortest_path(tiles));
    } else {
        println!("unsolvable");
    }
    Ok(())
}
