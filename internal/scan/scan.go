// Package scan picks an entry of a table by a secret digit. It reads every
// entry and keeps one with a mask, so only the sizes leak.
//
//ct:strict
package scan

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Scanner has the kernel for one operation's scans. The zero value is the reference.
type Scanner struct {
	_      ct.NoDump
	kernel backend.Kernel
}

// New chooses the kernel.
func New() Scanner { return Scanner{kernel: backend.TableScan.Select()} }

// Select sets out to entry digit-1 of table, or to zeros if digit is 0. The
// table is one or more entries of len(out) words, at least four, and does not
// overlap out. The digit is at most the number of entries.
func (s Scanner) Select(out, table []uint64, digit uint64) {
	checkSizes(len(out), len(table))
	// The kernels are proved for these sizes, which cover the curves and the usual RSA keys.
	if n := len(out); n <= 32 || n <= 128 && n%8 == 0 {
		s.selectWords(out, table, digit)
	} else {
		selectReference(ct.NoDump{}, out, table, digit)
	}
}

// Select32 is [Scanner.Select] for 32-bit words.
func (Scanner) Select32(out, table []uint32, digit uint64) {
	checkSizes(len(out), len(table))
	selectReference(ct.NoDump{}, out, table, uint32(digit))
}

func checkSizes(entry, table int) {
	if entry < 4 || table < entry {
		panic("scan: the table needs an entry of at least four words")
	}
}

type word interface{ uint32 | uint64 }

// selectReference goes down the table once for each group of columns, so that
// what it gathers stays in registers. The last group may overlap the previous.
func selectReference[W word](_ ct.NoDump, out, table []W, digit W) {
	n := len(out)
	table = table[:len(table)-len(table)%n]
	for done := 0; done < n; {
		if n >= 8 && n-done > 4 {
			at := min(done, n-8)
			gather8(ct.NoDump{}, (*[8]W)(out[at:]), table[at:], n, digit)
			done += 8
		} else {
			at := min(done, n-4)
			gather4(ct.NoDump{}, (*[4]W)(out[at:]), table[at:], n, digit)
			done += 4
		}
	}
}

// zeroMask returns all ones if d is 0, and otherwise zero, for |d| < 2^31.
func zeroMask[W word](d W) W { return W(int32((d-1)&^d) >> 31) }

func gather4[W word](_ ct.NoDump, out *[4]W, table []W, stride int, digit W) {
	var w0, w1, w2, w3 W
	for i := 0; i <= len(table)-4; i += stride {
		e := (*[4]W)(table[i : i+4])
		digit--
		mask := zeroMask(digit)
		w0 |= e[0] & mask
		w1 |= e[1] & mask
		w2 |= e[2] & mask
		w3 |= e[3] & mask
	}
	*out = [4]W{w0, w1, w2, w3}
}

func gather8[W word](_ ct.NoDump, out *[8]W, table []W, stride int, digit W) {
	var w0, w1, w2, w3, w4, w5, w6, w7 W
	for i := 0; i <= len(table)-8; i += stride {
		e := (*[8]W)(table[i : i+8])
		digit--
		mask := zeroMask(digit)
		w0 |= e[0] & mask
		w1 |= e[1] & mask
		w2 |= e[2] & mask
		w3 |= e[3] & mask
		w4 |= e[4] & mask
		w5 |= e[5] & mask
		w6 |= e[6] & mask
		w7 |= e[7] & mask
	}
	*out = [8]W{w0, w1, w2, w3, w4, w5, w6, w7}
}
