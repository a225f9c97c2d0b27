// Tries every tiling. The first free square takes a domino either across or down.
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

public class Dominoes {
    private final Set<BitSet> deadEnds = new HashSet<>();
    private int size;

    public boolean canCover(int size, int row1, int column1, int row2, int column2) {
        this.size = size;
        BitSet free = new BitSet();
        free.set(0, size * size);
        return canTile(without(free, row1 * size + column1, row2 * size + column2));
    }

    private boolean canTile(BitSet free) {
        if (free.isEmpty()) return true;
        if (deadEnds.contains(free)) return false;

        int square = free.nextSetBit(0);
        int right = square + 1, below = square + size;
        boolean fitsAcross = right % size != 0 && free.get(right);
        if (fitsAcross && canTile(without(free, square, right))) return true;
        if (free.get(below) && canTile(without(free, square, below))) return true;

        deadEnds.add(free);
        return false;
    }

    private static BitSet without(BitSet squares, int first, int second) {
        BitSet rest = (BitSet) squares.clone();
        rest.clear(first);
        rest.clear(second);
        return rest;
    }
}
