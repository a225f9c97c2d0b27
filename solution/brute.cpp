// RGBGame by brute force: try every colouring, and play out every game on it.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>
using namespace std;

class RGBGame {
public:
    vector<double> probabilities(vector<string> board) {
        for (string& row : board) {
            for (char& cell : row) {
                if (cell != '?') continue;
                vector<double> average = {0, 0};
                for (char colour : {'R', 'G', 'B'}) {
                    cell = colour;
                    vector<double> chances = probabilities(board);
                    average[0] += chances[0] / 3;
                    average[1] += chances[1] / 3;
                }
                return average;
            }
        }
        Lines all = (Lines{1} << board.size()) - 1;
        Outcome outcome = aliceMoves(board, all, all);
        return {outcome == AliceWins ? 1.0 : 0.0, outcome == BobWins ? 1.0 : 0.0};
    }

private:
    // From worst to best, as Alice sees it.
    enum Outcome { BobWins, Draw, AliceWins };
    // A bit for each row, or each column, that is not crossed out yet.
    using Lines = uint64_t;

    static Lines lowest(Lines lines) { return lines & -lines; }

    static Outcome aliceMoves(const vector<string>& board, Lines rows, Lines columns) {
        if (rows == lowest(rows)) {
            char last = board[__builtin_ctzll(rows)][__builtin_ctzll(columns)];
            return last == 'R' ? AliceWins : last == 'B' ? BobWins : Draw;
        }
        Outcome best = BobWins;
        for (Lines untried = rows; untried && best != AliceWins; untried ^= lowest(untried)) {
            best = max(best, bobMoves(board, rows ^ lowest(untried), columns));
        }
        return best;
    }

    static Outcome bobMoves(const vector<string>& board, Lines rows, Lines columns) {
        Outcome best = AliceWins;
        for (Lines untried = columns; untried && best != BobWins; untried ^= lowest(untried)) {
            best = min(best, aliceMoves(board, rows, columns ^ lowest(untried)));
        }
        return best;
    }
};
