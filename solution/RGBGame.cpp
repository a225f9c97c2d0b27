// RGBGame: the chances that Alice and Bob win on a partly random board.
//
// Alice wins exactly when some row is all red: she keeps that row. Bob wins exactly when every row
// has a blue cell: he picks one in each row, and always finds a column to cross out that holds
// none of those left. Rows are coloured independently, so both chances are products over the rows.
#include <string>
#include <vector>
using namespace std;

class RGBGame {
public:
    vector<double> probabilities(vector<string> board) {
        double someRowIsRed = 0, everyRowHasBlue = 1;
        for (const string& row : board) {
            double allRed = 1, noBlue = 1;
            for (char cell : row) {
                allRed *= chance(cell, 'R');
                noBlue *= 1 - chance(cell, 'B');
            }
            // A running sum keeps chances like 1e-23, which `1 - product` would round to zero.
            someRowIsRed += (1 - someRowIsRed) * allRed;
            everyRowHasBlue *= 1 - noBlue;
        }
        return {someRowIsRed, everyRowHasBlue};
    }

private:
    static double chance(char cell, char colour) {
        if (cell == '?') return 1.0 / 3;
        return cell == colour ? 1 : 0;
    }
};
