// Plays out every game on all the piles at once, remembering the positions it has already met.
#include <map>
#include <vector>
using namespace std;

class MatchstickPiles {
public:
    vector<int> winningMove(const vector<int>& piles, const vector<int>& moves) {
        if (auto found = known.find(piles); found != known.end()) return found->second;
        for (int pile = 0; pile < int(piles.size()); pile++) {
            for (int taken : moves) {
                if (taken > piles[pile]) continue;
                vector<int> left = piles;
                left[pile] -= taken;
                if (winningMove(left, moves).empty()) return known[piles] = {pile, taken};
            }
        }
        return known[piles] = {};
    }

private:
    map<vector<int>, vector<int>> known;
};
