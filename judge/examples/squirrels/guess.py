"""Wrong: the squirrels part as soon as they can. Staying together may lead to two rich branches."""

from typing import Any

Fork = Any  # The site's TreeNode, or None.


class Solution:
    def mostAcorns(self, root: Fork) -> int:
        def alone(fork: Fork) -> int:
            return int(fork.val) + max(alone(fork.left), alone(fork.right)) if fork else 0

        if not root:
            return 0
        acorns: int = root.val
        if root.left and root.right:
            return acorns + alone(root.left) + alone(root.right)
        return acorns + self.mostAcorns(root.left or root.right)
