// By the Sprague-Grundy theorem, each pile plays like a Nim heap whose size is its Grundy value:
// the least number that is not the value of a pile one move away. A position is lost exactly when
// its values XOR to zero, so look for a move that makes them do so.
import java.util.Arrays;
import java.util.BitSet;

public class MatchstickPiles {
    public int[] winningMove(int[] piles, int[] moves) {
        int[] grundy = grundyValues(Arrays.stream(piles).max().getAsInt(), moves);
        int total = 0;
        for (int size : piles) total ^= grundy[size];

        for (int pile = 0; pile < piles.length; pile++) {
            int size = piles[pile];
            int otherPiles = total ^ grundy[size];
            for (int taken : moves) {
                if (taken <= size && grundy[size - taken] == otherPiles) {
                    return new int[] {pile, taken};
                }
            }
        }
        return new int[0];
    }

    private static int[] grundyValues(int largestPile, int[] moves) {
        int[] grundy = new int[largestPile + 1];
        for (int size = 0; size <= largestPile; size++) {
            BitSet reachable = new BitSet();
            for (int taken : moves) {
                if (taken <= size) reachable.set(grundy[size - taken]);
            }
            grundy[size] = reachable.nextClearBit(0);
        }
        return grundy;
    }
}
