class Solution {
    // The most that one squirrel, and that two, can take from a subtree.
    struct Haul {
        int one, two;
    };

    Haul best(TreeNode* fork) {
        if (!fork) return {0, 0};
        Haul left = best(fork->left), right = best(fork->right);
        int together = max(left.two, right.two), apart = left.one + right.one;
        return {fork->val + max(left.one, right.one), fork->val + max(together, apart)};
    }

public:
    int mostAcorns(TreeNode* root) {
        return best(root).two;
    }
};
