package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheExactMXCSRPrologueIsSkipped(t *testing.T) {
	tg := laneTargets(t, "curve25519")[0]
	if err := tg.proveText(t); err != nil {
		t.Fatal(err)
	}
	for name, change := range map[string][2]string{
		"a later label":    {`(?s)mxcsr_done:\n(.*)\tRET\n`, "${1}mxcsr_done:\n\tRET\n"},
		"a store outside":  {`STMXCSR +\(SP\)`, "STMXCSR (DI)"},
		"another setting":  {`MOVL +\$0x00001fbf`, "MOVL $$0x00000000"},
		"no fence":         {`\tLFENCE\n`, ""},
		"an extra command": {`\tLFENCE\n`, "\tLFENCE\n\tMOVQ AX, (DI)\n"},
	} {
		mutant := tg
		mutant.own = regexp.MustCompile(change[0]).ReplaceAllString(tg.own, change[1])
		if err := mutant.proveText(t); err == nil || !strings.Contains(err.Error(), "outside ·lanesMXCSRExempt") {
			t.Errorf("with %s: got %v", name, err)
		}
	}
}
