# call: plan
def plan(n, here=1, there=3):
    if n == 0:
        return []
    other = 6 - here - there
    return plan(n - 1, here, other) + [(n, here, there)] + plan(n - 1, other, there)
