"""From a claim to registers that are folded over the disks, and a formula about them."""
