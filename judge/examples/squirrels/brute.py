"""Tries every pair of runs from the root."""

from typing import Any

Fork = Any  # The site's TreeNode, or None.


class Solution:
    def mostAcorns(self, root: Fork) -> int:
        def runs(fork: Fork) -> list[list[Fork]]:
            if not fork:
                return [[]]
            return [[fork, *rest] for child in (fork.left, fork.right) for rest in runs(child)]

        every = runs(root)
        return max(sum(fork.val for fork in {*a, *b}) for a in every for b in every)
