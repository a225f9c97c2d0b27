// The heaviest cart goes with the lightest, if with any.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int tests;
    cin >> tests;
    while (tests--) {
        int n, capacity;
        cin >> n >> capacity;
        vector<int> weights(n);
        for (int& weight : weights) cin >> weight;
        sort(weights.begin(), weights.end());
        int trips = 0;
        for (int light = 0, heavy = n - 1; light <= heavy; heavy--, trips++) {
            if (weights[light] + weights[heavy] <= capacity) light++;
        }
        cout << trips << '\n';
    }
}
