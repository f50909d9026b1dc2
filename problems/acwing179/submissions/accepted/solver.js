// Iterative deepening A* with the Manhattan distance.
"use strict";

const SIDE = 3;
const MOVES = [
    { letter: "u", down: -1, right: 0 },
    { letter: "d", down: 1, right: 0 },
    { letter: "l", down: 0, right: -1 },
    { letter: "r", down: 0, right: 1 },
];

/**
 * @param {number} tile
 * @param {number} cell
 * @returns {number}
 */
function distanceHome(tile, cell) {
    const rows = Math.floor((tile - 1) / SIDE) - Math.floor(cell / SIDE);
    return Math.abs(rows) + Math.abs(((tile - 1) % SIDE) - (cell % SIDE));
}

/**
 * @param {number[]} tiles
 * @returns {boolean}
 */
function isSolvable(tiles) {
    const smallerLater = tiles.flatMap((tile, i) => tiles.slice(i).filter((t) => t && t < tile));
    return smallerLater.length % 2 === 0;
}

/**
 * @param {number[]} tiles
 * @param {number} blank
 * @param {number} previous where the blank came from
 * @param {number} estimate
 * @param {number} budget the moves that are left
 * @returns {string | null}
 */
function descend(tiles, blank, previous, estimate, budget) {
    if (estimate > budget) return null;
    if (estimate === 0) return "";
    for (const move of MOVES) {
        const row = Math.floor(blank / SIDE) + move.down;
        const column = (blank % SIDE) + move.right;
        const next = row * SIDE + column;
        if (row < 0 || row >= SIDE || column < 0 || column >= SIDE || next === previous) continue;
        const tile = tiles[next];
        const change = distanceHome(tile, blank) - distanceHome(tile, next);
        tiles[blank] = tile;
        const rest = descend(tiles, next, blank, estimate + change, budget - 1);
        if (rest !== null) return move.letter + rest;
        tiles[next] = tile;
    }
    return null;
}

/**
 * @param {number[]} tiles
 * @returns {string}
 */
function shortestPath(tiles) {
    const blank = tiles.indexOf(0);
    const estimate = tiles.reduce((sum, tile, i) => sum + (tile ? distanceHome(tile, i) : 0), 0);
    // Each move changes the estimate by one, so the length has the estimate's parity.
    for (let budget = estimate; ; budget += 2) {
        const path = descend(tiles, blank, -1, estimate, budget);
        if (path !== null) return path;
    }
}

const input = require("fs").readFileSync("/dev/stdin", "utf8");
const board = input.replace("x", "0").trim().split(/\s+/).map(Number);
console.log(isSolvable(board) ? shortestPath(board) : "unsolvable");
