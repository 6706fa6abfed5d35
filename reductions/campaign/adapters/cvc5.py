"""cvc5."""

from reductions.campaign.adapters import Adapter, Ready, Reply


def ask(path: str, ready: Ready = object) -> Reply:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("produce-models", "true")
    parser, said = cvc5.InputParser(solver), ""
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, path)
    while not (command := parser.nextCommand()).isNull():
        ready()
        said = command.invoke(solver, parser.getSymbolManager()).strip()
    if said != "sat":
        return Reply("no" if said == "unsat" else "unknown")
    return Reply(
        "yes",
        {str(v): str(solver.getValue(v)) for v in parser.getSymbolManager().getDeclaredTerms()},
    )


ADAPTER = Adapter(ask, "cvc5", ("cvc5",), ("smt2",), "thm15-linf")
