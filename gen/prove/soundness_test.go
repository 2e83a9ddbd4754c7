package main

import (
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

const stitchedARM64 = "chacha20/chacha20poly1305/crypt_arm64.s"

// These programs go wrong only in calls that a simpler model of memory or of loops would leave out.
func TestRareCallsAreCovered(t *testing.T) {
	const (
		start = `
TEXT ·stitchedNEON(SB), NOSPLIT, $16-116
	MOVD src_len+56(FP), R2
	MOVD aad_base+72(FP), R6
	MOVD aad_len+80(FP), R7
`
		lastBlock = `
	ADD R6, R7, R8
	SUB $16, R8
	CMP R6, R8
	BLO done
	LDP (R8), (R0, R1)
done:
	RET
`
		countDown = `
TEXT countDown<>(SB), NOSPLIT, $0-0
	B test
again:
	SUB $1, R7
	CBZ R2, out
test:
	CBNZ R7, again
out:
	RET
`
		twice = `
	CALL countDown<>(SB)
	CALL countDown<>(SB)
	CMP $100, R7
	BLO done
	MOVD -8(R6), R0
done:
	RET
`
		far = `
	CBNZ R7, done
	MOVD $0x7fffffffffffffff, R0
	ADD R0, R6
	LDP (R6), (R0, R1)
done:
	RET
`
	)
	for _, c := range []struct{ name, text, refusal string }{
		{"an address below a slice that is not empty", start + "CBZ R7, done" + lastBlock, ""},
		{"an address below a slice that may be nil", start + lastBlock, "a decision depends on where aad is"},
		{"a subroutine's loop is met again from another call", countDown + start + twice, "memory:"},
		{"the end of an access wraps around", start + far, "memory:"},
	} {
		k, err := kernelFromText(t, stitchedARM64, "stitchedNEON", "#include \"textflag.h\"\n"+c.text)
		if err != nil {
			t.Fatal(err)
		}
		k.Contract = contract.Contract{}
		if err := k.Safe(); (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.refusal)
		} else {
			t.Log(c.name, err)
		}
	}
}

// dst may overlap the nonce, so after a store nothing is known of it, not even that two of its words are equal.
func TestOverwrittenNonceIsUnknown(t *testing.T) {
	k := plantIn(t, stitchedARM64, "stitchedNEON", `\tSTP \(R13, R14\), \(R5\)`, `
		MOVD nonce+104(FP), R6
		MOVWU (R6), R7
		MOVWU 8(R6), R6
		EOR R6, R7
		EOR R7, R13
	$0`)
	k.Contract.Cases = []contract.Case{{Counts: contract.Counts{"counter": contract.OneOf(1), "len(src)": contract.OneOf(64)}, Nil: "tag"}}
	if err := claimOf(k).Prove(k); err == nil || !strings.Contains(err.Error(), "value:") {
		t.Errorf("got %v", err)
	}
}
