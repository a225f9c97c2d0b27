// Plays out every game, remembering the daisies it has already met.
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

class Daisy {
public:
    string winner(int petals) { return wins(Ring(petals, true)) ? "first" : "second"; }

private:
    // Whether each petal is still there.
    using Ring = vector<bool>;
    unordered_map<Ring, bool> known;

    // Whether the player about to move wins.
    bool wins(const Ring& ring) {
        if (auto found = known.find(ring); found != known.end()) return found->second;
        for (size_t petal = 0; petal < ring.size(); petal++) {
            if (!ring[petal]) continue;
            Ring left = ring;
            left[petal] = false;
            if (!wins(left)) return known[ring] = true;

            size_t neighbour = (petal + 1) % ring.size();
            if (!left[neighbour]) continue;
            left[neighbour] = false;
            if (!wins(left)) return known[ring] = true;
        }
        return known[ring] = false;
    }
};
