# call: carry
def carry(n, here="A", aside="B", there="C"):
    if n > 1:
        carry(n - 1, here, there, aside)
    print("ring", n, "from", here, "to", there)
    if n > 1:
        carry(n - 1, aside, here, there)
    print("This call is over now.")
