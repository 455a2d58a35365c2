"""Turns the user's names and titles into Lean text that cannot mean anything else."""

import re
from collections.abc import Container

from hanoi_proofs.lean.terms import WORDS

_TYPES_AND_PARTS = """
    Number Peg State Path Move List Nat Bool Prop Surd Hanoi Statements claim has_value statement
    default root as_surd height height_falls this _root_
"""
RESERVED = WORDS | frozenset(_TYPES_AND_PARTS.split())
"""The names that a statement, or Lean in reading it, uses. A user's name that is among them gets a prime."""

_KEYWORDS = """
    Prop Sort StateRefT Type abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif
    binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc builtin_dsimproc_decl
    builtin_grind_propagator builtin_initialize builtin_simproc builtin_simproc_decl by by_elab calc catch cbv_eval
    cbv_simproc cbv_simproc_decl class coinductive coinductive_fixpoint continue dbg_trace
    declare_bitwise_int_theorems declare_bitwise_uint_theorems declare_int_theorems declare_simp_like_tactic
    declare_syntax_cat declare_uint_theorems decreasing_by def deprecated_module deprecated_syntax deriving do
    docs_to_verso dsimproc dsimproc_decl elab elab_rules else end eval_prec eval_prio example exists export extends
    finally for forall from fun generalizing grind_annotated grind_pattern grind_propagator have haveI hiding idbg if
    import in include include_str inductive inductive_fixpoint inferInstanceAs infix infixl infixr init_grind_norm
    init_quot initialize instance leading_parser let letI let_delayed let_expr let_fun let_tmp local logNamedError
    logNamedErrorAt logNamedWarning logNamedWarningAt macro macro_rules match match_expr matches max_prec meta
    mod_cast mut mutual namespace nat_lit no_index nofun nomatch noncomputable nonrec norm_cast_add_elim notation omit
    opaque open partial partial_fixpoint postfix prefix private protected public recommended_spelling
    register_error_explanation register_sym_dsimp register_sym_simp register_tactic_tag renaming repeat return run_cmd
    run_elab run_meta scoped seal section set_library_suggestions set_option show show_term show_term_elab simproc
    simproc_decl sorry structure suffices syntax tactic_alt tactic_extension tactic_name tactic_tag termination_by
    then theorem throwNamedError throwNamedErrorAt trailing_parser try unif_hint universe unless unlock_limits unsafe
    unseal until using variable where while with with_weak_namespace without_expected_type
"""
KEYWORDS = frozenset(_KEYWORDS.split())
"""The words of Lean's own syntax. A test holds the list against Lean's table of tokens."""


def unused_name(wanted: str, taken: Container[str]) -> str:
    """The name as a Lean identifier, with as many primes as it needs to hide no other name."""
    name = wanted
    while name in RESERVED or _quoted(name) in taken:
        name += "'"
    return _quoted(name)


def _quoted(name: str) -> str:
    """Lean reads any text between guillemets as a name. A name in a claim is a Python identifier, so it has none."""
    is_plain = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_']*", name) and name != "_" and name not in KEYWORDS
    return name if is_plain else f"«{name}»"


def module_name(wanted: str, taken: Container[str]) -> str:
    """A name that suits a file and a theorem alike. It is in lower case, since some file systems ignore case."""
    stem = "_".join(re.findall(r"[a-z0-9]+", wanted.lower()))[:60]
    is_a_device_on_windows = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)
    if not stem[:1].isalpha() or stem in KEYWORDS or is_a_device_on_windows:
        stem = f"spec_{stem}".rstrip("_")
    name = stem
    copies = 1
    while name in taken:
        copies += 1
        name = f"{stem}_{copies}"
    return name


def comment(text: str) -> str:
    """The text as a comment on one line. Only a line end can close such a comment, and none is left in it."""
    visible = "".join(character if character.isprintable() else " " for character in text)
    return "-- " + " ".join(visible.split())
