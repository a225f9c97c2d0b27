# Wrong: the squirrels part as soon as they can. Staying together may lead to two richer branches.
class Solution:
    def mostAcorns(self, root):
        def alone(fork):
            return fork.val + max(alone(fork.left), alone(fork.right)) if fork else 0

        if not root:
            return 0
        if root.left and root.right:
            return root.val + alone(root.left) + alone(root.right)
        return root.val + self.mostAcorns(root.left or root.right)
