"""HiGHS."""

from reductions.campaign.adapters import Adapter, Ready, Reply, Tolerance


def ask(path: str, ready: Ready = object) -> Reply:
    import highspy

    highspy.Highs.resetGlobalScheduler(True)  # or an earlier run fixes the number of threads
    model = highspy.Highs()  # type: ignore[no-untyped-call]
    model.setOptionValue("output_flag", False)
    model.setOptionValue("threads", 1)
    if model.readModel(path) != highspy.HighsStatus.kOk:
        raise ValueError("HiGHS could not read the file as it is")
    ready()
    model.run()
    status = model.getModelStatus().name
    if status != "kOptimal":
        return Reply("no" if "Infeasible" in status else "unknown")
    values = zip(model.getLp().col_names_, model.getSolution().col_value, strict=True)
    return Reply("yes", dict(values), optimal=True)


ADAPTER = Adapter(
    ask, "highspy", ("highspy",), ("lp", "mps"), "partition", Tolerance(1e-6, 1e-6, gap=1e-4)
)
