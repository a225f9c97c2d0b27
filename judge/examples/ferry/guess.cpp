// Wrong: it pairs the carts that are next to each other in weight.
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
        for (int i = 0; i < n; i++, trips++) {
            if (i + 1 < n && weights[i] + weights[i + 1] <= capacity) i++;
        }
        cout << trips << '\n';
    }
}
