package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

// Version 19 of LLVM is the first in Debian with models of these cores.
const (
	disassembler = "llvm-mc-19"
	simulator    = "llvm-mca-19"
	triple       = "-triple=aarch64"
	extensions   = "-mattr=+v8.2a,+aes,+sha2,+sha3"
)

// simulate writes a listing of arm64 instructions, and returns the cycles that
// the model takes to run them once.
func simulate(words []uint32, model, listing string) (int, error) {
	var input bytes.Buffer
	for _, w := range words {
		if arm64.isBranch(w) {
			w = 0x14000001 // a jump to the next word: the model charges a call 100 cycles
		}
		fmt.Fprintln(&input, byte(w), byte(w>>8), byte(w>>16), byte(w>>24))
	}
	cmd := exec.Command(disassembler, "--disassemble", triple, extensions, "-o", listing)
	cmd.Stdin, cmd.Stderr = &input, os.Stderr
	if err := cmd.Run(); err != nil {
		return 0, err
	}
	report, err := exec.Command(simulator, "-m"+triple[1:], "-mcpu="+model, extensions, "-iterations=1",
		"-instruction-info=false", "-resource-pressure=false", "-skip-unsupported-instructions=lack-sched", listing).CombinedOutput()
	total := regexp.MustCompile(`Total Cycles: +(\d+)`).FindSubmatch(report)
	if err != nil || total == nil {
		return 0, fmt.Errorf("%s: %v\n%.500s", simulator, err, report)
	}
	return strconv.Atoi(string(total[1]))
}
