// A domino covers one black square and one white, so the two cut squares must differ in colour.
//
// That is also enough. A rook can tour an even board one step at a time and end where it began.
// Cutting a black and a white square out of that loop leaves paths of even length, and dominoes
// can be laid along them.
class Dominoes {
public:
    bool canCover(int /* size */, int row1, int column1, int row2, int column2) {
        return isWhite(row1, column1) != isWhite(row2, column2);
    }

private:
    static bool isWhite(int row, int column) { return (row + column) % 2 == 0; }
};
