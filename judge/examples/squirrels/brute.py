# Tries every pair of runs from the root.
class Solution:
    def mostAcorns(self, root):
        def runs(fork):
            if not fork:
                return [[]]
            return [[fork, *rest] for child in (fork.left, fork.right) for rest in runs(child)]

        every = runs(root)
        return max(sum(fork.val for fork in {*a, *b}) for a in every for b in every)
