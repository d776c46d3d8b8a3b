"""Record Java: add calls to the recorder in `runtime`, and compile that with the code."""

from pathlib import Path

from gen.core.faults import Fault, Message
from gen.tracing.languages.java import givens
from gen.tracing.languages.java.compiler import JVM_OPTIONS, errors_in, jdk_tool, numbered_lines
from gen.tracing.languages.java.expressions import Names
from gen.tracing.languages.java.members import Members
from gen.tracing.languages.java.outline import Outline
from gen.tracing.languages.java.recorder_classes import RecorderClasses
from gen.tracing.languages.java.source import Source, field, parts, within
from gen.tracing.program import Program
from gen.tracing.toolchain import Build

_RUN_OPTIONS = (
    "-Xmx256m",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-ShowCodeDetailsInExceptionMessages",  # they would describe the recorder's calls
    "-Djava.awt.headless=true",
)


def build(program: Program, folder: Path) -> Build:
    java, outline = jdk_tool("java"), Outline(Source(program.code))
    _compile(program, outline, folder)
    if outline.is_whole and not outline.main:
        text = 'No class has "public static void main(String[] args)". Add it, or add statements.'
        raise Fault.on_line(outline.source.line(outline.members[0]), text)
    if outline.members and not outline.main and not outline.statements:
        raise Fault.on_line(None, "This code only declares. Add a statement that calls a method.")
    takes_words = bool(outline.main and parts(field(outline.main, "parameters")))
    arguments = [outline.main_class, str(takes_words), outline.file_name, str(outline.lines)]
    arguments += [given.name for given in program.givens]
    options = [*JVM_OPTIONS, *_RUN_OPTIONS, "-cp", str(folder)]
    command = [java, *options, "gen$.Launcher", *arguments]
    return Build(command, outline.source.sites, blamed=_blamed(outline, folder))


def _blamed(outline: Outline, folder: Path) -> dict[int, int]:
    """javac numbers few of a long statement's lines, but the recorder's calls add to them."""
    long = [site for site in outline.source.sites if site.end_line > site.line]
    if not long:
        return {}
    numbered = numbered_lines(sorted(folder.glob("gen$untouched/*.class")), folder)
    known = set(map(outline.line_in_code, numbered))
    blamed: dict[int, int] = {}
    for site in long:
        for line in range(site.line + 1, site.end_line + 1):
            if line not in known and known:
                blamed[line] = blamed.get(line - 1, line - 1)
    return blamed


def _compile(program: Program, outline: Outline, folder: Path) -> None:
    """The untouched code must compile too. In a package of its own, it can share javac's start."""
    givens.check_names(program.givens, outline)
    givens.check_characters(program.givens)
    imports = givens.imports(program.givens)
    declared = {"runtime/Givens.java": givens.givens_class(program.givens)}
    untouched = f"untouched/{outline.file_name}"
    recorded = _recorded(program, outline, imports)
    recorder = RecorderClasses(folder)
    if recorded:
        recorded |= recorder.to_compile
        moved = {untouched: outline.file(imports, {}, package="gen$untouched")}
        if not errors_in(declared | moved | recorded, folder):
            recorder.keep()
            return
    if errors := errors_in(declared | {untouched: outline.file(imports, {})}, folder):
        raise Fault(*(Message(text, outline.line_in_code(line)) for line, text in errors))
    if not recorded:
        unread = (node for node in within(outline.source.root) if node.is_error or node.is_missing)
        raise _cannot_record(next(map(outline.source.line, unread), None))
    if errors := errors_in(declared | recorded, folder):
        raise _cannot_record(outline.line_in_code(errors[0][0]))


def _recorded(program: Program, outline: Outline, imports: str) -> dict[str, str]:
    """The file to compile, by its path. None, if the code was not understood."""
    if outline.source.root.has_error:
        return {}
    try:
        code = Members(outline, Names(outline.source, program.givens)).file(imports)
    except RecursionError:
        return {}
    return {f"recorded/{outline.file_name}": code}


def _cannot_record(line: int | None) -> Fault:
    return Fault.on_line(
        line, "This is valid Java, but gen cannot record it. Write it more simply."
    )
