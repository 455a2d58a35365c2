import Hanoi.Automata.Sound
import Hanoi.Atoms.Guards
import Hanoi.Bound
import Hanoi.Conclusion
import Hanoi.Linear
import Hanoi.Quick
import Hanoi.Rules.Arithmetic
import Hanoi.Rules.Atoms
import Hanoi.Rules.Bits
import Hanoi.Rules.Comparisons
import Hanoi.Rules.Items
import Hanoi.Rules.Lengths
import Hanoi.Rules.Logic
import Hanoi.Rules.Paths
import Hanoi.Rules.Quantifiers
import Hanoi.Rules.Rising
import Hanoi.Rules.States
/-! Everything that a generated proof may use. -/
