from gen.core.answer import Unavailable
from gen.core.words import counted, listed
from gen.draw.drawing import Drawing, single
from gen.draw.page import Style
from gen.kinds.cannon.answer import Played, degrees
from gen.kinds.cannon.game import Shot
from gen.kinds.cannon.plots import aims_plot, angles_plot, flight_plot, map_plot, trajectory_plot


def target(played: Played, style: Style) -> Drawing:
    return single(map_plot.game_map(played, style), f"The range from above. {played.summary}")


def trajectory(played: Played, style: Style) -> Drawing:
    shots = _shots(played)
    ranges = listed((f"{shot.flight.range:.1f}" for shot in shots), most=5)
    alt = f"Height over distance for {counted(len(shots), 'shot')}, landing {ranges} m away."
    return single(trajectory_plot.trajectories(shots, style), alt)


def angles(played: Played, style: Style) -> Drawing:
    shot = _shots(played)[0]
    alt = (
        f"Bearing {degrees(shot.bearing)} beside its mathematical angle, "
        f"{degrees(angles_plot.mathematical(shot))}, and the velocity split into x, y and z."
    )
    return single(angles_plot.angles(shot, style), alt)


def flight(played: Played, style: Style) -> Drawing:
    _shots(played)
    return single(flight_plot.flights(played.game, style), f"The arcs in 3-D. {played.summary}")


def aims(played: Played, style: Style) -> Drawing:
    if not played.game.targets:
        raise Unavailable("there is no target")
    count = len({aim for aims in played.hitting for aim in aims})
    alt = f"Bearing against declination, with the {counted(count, 'whole-degree aim')} that hit."
    return single(aims_plot.aims(played, style), alt)


def question(played: Played, style: Style) -> Drawing:
    alt = "The range from above, with the cannon and any target, beside a table of aims to fill in."
    return single(map_plot.asked_map(played, style, reveal=False), alt)


def answer(played: Played, style: Style) -> Drawing:
    alt = f"The range from above. {played.question().answer}"
    return single(map_plot.asked_map(played, style, reveal=True), alt)


FIGURES = {
    figure.__name__: figure
    for figure in (target, trajectory, angles, flight, aims, question, answer)
}


def _shots(played: Played) -> list[Shot]:
    if not played.game.shots:
        raise Unavailable("no shot is fired")
    return played.game.shots
