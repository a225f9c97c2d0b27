// Wrong: it starts with the lowest colour, and not with the commonest.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int tests;
    cin >> tests;
    while (tests--) {
        int n;
        cin >> n;
        vector<int> colours(n), count(n + 1);
        for (int& colour : colours) cin >> colour, count[colour]++;
        if (2 * *max_element(count.begin(), count.end()) > n + 1) {
            cout << "NO\n";
            continue;
        }
        sort(colours.begin(), colours.end());
        vector<int> threaded(n);
        int next = 0;
        for (int start : {0, 1}) {
            for (int place = start; place < n; place += 2) threaded[place] = colours[next++];
        }
        cout << "YES\n";
        for (int place = 0; place < n; place++) cout << threaded[place] << " \n"[place == n - 1];
    }
}
