from agents.loading.shipped import shipped_worlds


def test_its_story_tests_pass(storyday):
    result = storyday("test", shipped_worlds()["tactics"], "--jobs", 1)
    assert result.status == 0, result.out
