def doubles(double):
    assert double(2) == 4, 'Twice 2 is 4.'
