//go:build 386 || arm

package cttest_test

import (
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest"
	"github.com/ctcrypto/ctcrypto/ctlint/cttest/testdata/vector"
)

func TestVectorAccessesAreSeen(t *testing.T) {
	if !cpu.X86.HasSSSE3 && !cpu.ARM.HasNEON {
		t.Skip("the processor has neither SSSE3 nor NEON")
	}
	table := new([512]byte)
	for name, access := range map[string]func(*[512]byte, uint32){
		"Load": vector.Load, "Store": vector.Store, "LoadPart": vector.LoadPart, "StorePart": vector.StorePart,
	} {
		t.Run(name, func(t *testing.T) {
			mustLeak(t, `memory access differs at \S*\.s:\d+ \(vector\.`+name+`\)`, func(s []byte) { access(table, uint32(s[0])) })
		})
	}
	cttest.Check(t, 16, whole(func(s []byte) { vector.Shuffle(table, uint32(s[0])) }))
}
