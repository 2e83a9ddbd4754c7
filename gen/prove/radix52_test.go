package main

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

// Each function starts with its code for two numbers in 40 lanes, where the faults go.
func TestRadix52Faults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ function, pattern, replacement, want string }{
		{"mulIFMA", "", "", "<nil>"},
		{"mulIFMA", `VPMADD52HUQ`, "VPMADD52LUQ", "congruence"},
		{"mulIFMA", `(VPSRLQ.Z +)\$0x34`, "${1}$$0x35", "congruence"},
		{"mulIFMA", `(VPMADD52LUQ +)Z30`, "${1}Z31", "congruence"},              // the last digit clears nothing
		{"mulIFMA", `(MOVL +)\$0x00000013`, "${1}$$0x12", "congruence|bound"},   // a step too few
		{"mulIFMA", `(VPCMPUQ +)\$0x06`, "${1}$$0x05", "may not get the carry"}, // wrong only for a limb of all ones
		{"mulIFMA", `\tORQ +R9, AX\n`, "", "may not get the carry"},             // a carry does not ripple
		{"mulIFMA", `\tVPANDQ +Z31, Z4, Z4\n`, "", "bound|congruence"},
		{"mulIFMA", `\tRET`, "\tVMOVDQU64 Z0, 576(DI)\n\tRET", "lane 72 .* is changed"},
		{"mulIFMA", `\tRET`, "\tVMOVDQU64 -64(SI), Z0\n\tRET", "aliasing"},
		{"squareIFMA", "", "", "<nil>"},
		{"squareIFMA", `\tVPORQ .*\n`, "", "congruence"}, // the double loses a bit
		{"squareIFMA", `square:`, "\tINCQ R14\n$0", "is not times"},
		{"squareIFMA", `\tDECQ +R14`, "\tVMOVDQA64 Z1, Z2\n$0", "congruence|bound"}, // wrong from the second product on
		{"lookupIFMA", "", "", "<nil>"},
		{"lookupIFMA", `(MOVQ +)\$0x00000020`, "${1}$$31", "not that of entry 31"},
		{"lookupIFMA", `index1\+24`, "index0+16", "lane 1 of z"},
	} {
		k := plantIn(t, "rsa/internal/bignum/radix52/kernels_amd64.s", c.function, c.pattern, c.replacement)
		counts := contract.Counts{}
		for name, values := range k.Contract.Counts {
			counts[name] = values[:1]
			if name == "ways" {
				counts[name] = contract.OneOf(2)
			}
		}
		k.Contract.Counts = counts
		if got := fmt.Sprint(claimOf(k).Prove(k)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s with %q for %q: got %s, want %s", c.function, c.replacement, c.pattern, got, c.want)
		}
	}
}
