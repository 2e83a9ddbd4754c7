package main

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func TestLogBecomesInstructions(t *testing.T) {
	checkLog(t, arm64, 0xd65f03c0, 0x91000400, 0x91000421, 0x91000442, 0x54ffffc1)
	// Each of the three has 15 where others name the program counter: SMMUL, YIELD and VADD.
	checkLog(t, arm, 0xe28ef000, 0xe750f110, 0xe320f001, 0xf220f802, 0x1afffffc)
}

func checkLog(t *testing.T, on port, ret, first, second, third, backTwo uint32) {
	text, _ := binary.Append(nil, binary.LittleEndian, []uint32{ret, first, second, third, backTwo, ret, first, ret, ret})
	p := &program{target: target{port: on}, start: 0x1000, text: text, mark: 0x1000, morestack: 0x1018, gogo: 0x1020}
	var log strings.Builder
	for _, entry := range []string{
		"0: 0x7f [0/1004/0]", // before the marks
		"0: 0x7f [0/1000/0]",
		"0: 0x7f [0/1004/0]", // runs into the loop, and round it
		"1: 0x7f [0/1004/0]", // another thread
		"0: 0x7f [0/1008/0]", // cut short by the emulator
		"0: 0x7f [0/100c/0]",
		"0: 0x7f [0/1014/0]",
		"0: 0x7f [0/1018/0]", // preempted
		"0: 0x7f [0/1004/0]",
		"0: 0x7f [0/1020/0]", // resumed
		"0: 0x7f [0/1000/0]",
		"0: 0x7f [0/1004/0]", // after the marks
	} {
		log.WriteString("Trace " + entry + "\n")
	}
	got := p.expand(markedBlocks(strings.NewReader(log.String()), p.mark))
	want := []uint32{ret, first, second, third, backTwo, second, third, backTwo, ret, ret}
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %x, want %x", on.arch, got, want)
	}
}
