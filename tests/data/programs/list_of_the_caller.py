# call: plan({n}, 1, 3, [])
def plan(height, here, there, log):
    if height:
        plan(height - 1, here, 6 - here - there, log)
        log.append((here, there))
        plan(height - 1, 6 - here - there, there, log)
