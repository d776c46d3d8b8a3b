import pytest

from tests.marking.course import FILES, Course


def course_in(style, request):
    request.getfixturevalue("project")
    tools = {"python": [], "java": ["java"], "junit": ["java", "junit"]}[style]
    return Course(style, *map(request.getfixturevalue, tools))


@pytest.fixture(params=["java", "python"])
def course(request):
    return course_in(request.param, request)


@pytest.fixture(params=list(FILES))
def any_course(request):
    return course_in(request.param, request)


@pytest.fixture
def python(request):
    return course_in("python", request)
