# Wrong: it takes one metre of rope to stay dry, without asking.
for _ in range(int(input())):
    dry, wet = 1, int(input())
    while wet - dry > 1:
        rope = (dry + wet) // 2
        print("?", rope, flush=True)
        if input() == "wet":
            wet = rope
        else:
            dry = rope
    print("!", wet, flush=True)
