# Runs the experiment again when it or one of its inputs has changed: make -C configs
ROUGEKIT ?= rougekit
EXPERIMENT ?= paper.yaml
INPUTS := $(shell $(ROUGEKIT) run $(EXPERIMENT) --list inputs)
OUTPUTS := $(shell $(ROUGEKIT) run $(EXPERIMENT) --list outputs)

.PHONY: all clean

all: $(or $(OUTPUTS),$(error $(EXPERIMENT) cannot be read, or writes no file))

# One run writes all the outputs or none. The &: says so, and needs GNU Make 4.3.
$(OUTPUTS) &: $(INPUTS)
	$(ROUGEKIT) run $(EXPERIMENT)

clean:
	rm -f $(OUTPUTS)
