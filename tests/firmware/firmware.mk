tidy/docs/firmware/%: TIDY_FLAGS = -D_DEFAULT_SOURCE -Isys/include
