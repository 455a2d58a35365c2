# call: shift({n}, *{stacks})
def shift(height, here, aside, there):
    if height:
        shift(height - 1, here, there, aside)
        there.append(here.pop())
        shift(height - 1, aside, here, there)
