// Iterative deepening A* with the Manhattan distance.
package main

import (
	"fmt"
	"log"
)

const side, cells = 3, 9

var moves = []struct {
	letter      byte
	down, right int
}{{'u', -1, 0}, {'d', 1, 0}, {'l', 0, -1}, {'r', 0, 1}}

type search struct {
	tiles [cells]int // the blank is 0
	path  []byte
	bound int
}

func gap(a, b int) int {
	if a < b {
		return b - a
	}
	return a - b
}

func distanceHome(tile, cell int) int {
	return gap((tile-1)/side, cell/side) + gap((tile-1)%side, cell%side)
}

func isSolvable(tiles [cells]int) bool {
	inversions := 0
	for i, tile := range tiles {
		for _, later := range tiles[i:] {
			if later != 0 && later < tile {
				inversions++
			}
		}
	}
	return inversions%2 == 0
}

func (s *search) descend(blank, previous, estimate int) bool {
	if len(s.path)+estimate > s.bound {
		return false
	}
	if estimate == 0 {
		return true
	}
	for _, move := range moves {
		row, column := blank/side+move.down, blank%side+move.right
		next := row*side + column
		if row < 0 || row >= side || column < 0 || column >= side || next == previous {
			continue
		}
		tile := s.tiles[next]
		s.tiles[blank] = tile
		s.path = append(s.path, move.letter)
		if s.descend(next, blank, estimate+distanceHome(tile, blank)-distanceHome(tile, next)) {
			return true
		}
		s.path = s.path[:len(s.path)-1]
		s.tiles[next] = tile
	}
	return false
}

func main() {
	var s search
	blank, estimate := 0, 0
	for cell := range s.tiles {
		var symbol string
		if _, err := fmt.Scan(&symbol); err != nil {
			log.Fatal(err)
		}
		if symbol == "x" {
			blank = cell
		} else {
			s.tiles[cell] = int(symbol[0] - '0')
			estimate += distanceHome(s.tiles[cell], cell)
		}
	}
	if !isSolvable(s.tiles) {
		fmt.Println("unsolvable")
		return
	}
	// Each move changes the estimate by one, so the length has the estimate's parity.
	for s.bound = estimate; !s.descend(blank, -1, estimate); {
		s.bound += 2
	}
	fmt.Println(string(s.path))
}
