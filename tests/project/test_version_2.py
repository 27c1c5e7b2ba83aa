"""The sample fixes version 2 of the format. It is never made again."""

from tests.project.test_version_1 import SAMPLE, check_every_value

VERSION_2 = SAMPLE.with_name("version2.motifstudio")


def test_every_value_in_the_sample_is_read():
    check_every_value(VERSION_2, version=2)
