# flake8: noqa
import collections, copy, functools, heapq, itertools, math, sys, typing
from bisect import *
from collections import *
from copy import deepcopy
from functools import *
from heapq import *
from itertools import *
from math import *
from typing import *

# The lines above gave these names other meanings.
import bisect  # type: ignore[assignment]
from builtins import pow  # type: ignore[assignment]
from collections import ChainMap, Counter, OrderedDict
