package main

import (
	"math/big"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// laneFiles are where a package may have vector kernels.
var laneFiles = []string{"lanes_amd64.s", "ladder_avx2_amd64.s"}

// toyLanes works modulo 2^101 - 1, on two limbs in radix 2^51. It sets out to p·q
// in four lanes, with neighbours exchanged if s is 1.
const toyLanes = `#include "textflag.h"
DATA mask<>+0(SB)/8, $0x7ffffffffffff
GLOBL mask<>(SB), RODATA|NOPTR, $8
TEXT ·toy(SB), NOSPLIT, $88-32
	MOVQ p+8(FP), SI
	MOVQ q+16(FP), DX
	MOVQ s+24(FP), AX
	NEGQ AX
	KMOVB AX, K1
	LEAQ 63(SP), BX
	ANDQ $-64, BX
	VMOVDQU64 (SI), Y0
	VMOVDQU64 32(SI), Y1
	VPXORQ Y2, Y2, Y2
	VPXORQ Y3, Y3, Y3
	VPXORQ Y4, Y4, Y4
	VPXORQ Y5, Y5, Y5
	VPXORQ Y6, Y6, Y6
	VPXORQ Y7, Y7, Y7
	VPMADD52LUQ (DX), Y0, Y2
	VPMADD52HUQ (DX), Y0, Y3
	VPMADD52LUQ (DX), Y1, Y4
	VPMADD52HUQ (DX), Y1, Y5
	VPMADD52LUQ 32(DX), Y0, Y4
	VPMADD52HUQ 32(DX), Y0, Y5
	VPMADD52LUQ 32(DX), Y1, Y6
	VPMADD52HUQ 32(DX), Y1, Y7
	VPSLLQ $1, Y3, Y3
	VPSLLQ $2, Y5, Y5
	VPADDQ Y6, Y6, Y6
	VPSLLQ $2, Y7, Y7
	VPADDQ Y5, Y2, Y2
	VPADDQ Y6, Y2, Y2
	VPADDQ Y3, Y4, Y4
	VPADDQ Y7, Y4, Y4
	VMOVDQA64 Y4, (BX)
	VPSRLQ $51, Y2, Y3
	VPSRAQ $51, (BX), Y5
	VPANDQ.BCST mask<>(SB), Y2, Y2
	VPANDQ.BCST mask<>(SB), Y4, Y4
	VPADDQ Y5, Y2, Y2
	VPADDQ Y5, Y2, Y2
	VPADDQ Y3, Y4, Y4
	VPERMQ $0xb1, Y2, K1, Y2
	VPERMQ $0xb1, Y4, K1, Y4
	MOVQ out+0(FP), DI
	VMOVDQU64 Y2, (DI)
	VMOVDQU64 Y4, 32(DI)
	VZEROUPPER
	RET
`

// proveToyLanes proves a text for [toyLanes], with limbs of the given width, and inputs of that type.
func proveToyLanes(t *testing.T, src string, width int, inputType string) error {
	f, four := spec.Field{P: spec.Ones(101)}, spec.ParamType{Name: "four", Elements: 4, Lanes: 4}
	toy := spec.LaneSpec{Layout: sym.Layout{Shift: []int{0, 51}, Limb: []*big.Int{spec.Ones(width), spec.Ones(width)}}, Scale: f.Constant(1), Kernels: map[string]spec.PointClaim{"toy": {
		Params: []spec.Param{spec.Output("out", four), spec.Input("p", four), spec.Input("q", four), spec.Input("s", spec.BitType)},
		Outputs: func(v spec.Values) (out spec.Values) {
			out = spec.Values{}
			for i := range 4 {
				out["out"] = append(out["out"], spec.Choose(v["s"][0], v["p"][i].Times(v["q"][i]), v["p"][i^1].Times(v["q"][i^1])))
			}
			return out
		},
	}}}
	const dir = spec.CurveRoot + "/internal/toy"
	root := t.TempDir()
	plant(t, root, dir+"/toy.go", "package toy\nfunc toy(out *[2][4]uint64, p, q "+inputType+", s uint64)\n")
	plant(t, root, dir+"/toy_amd64.s", src)
	kernels, err := newKernelReader(root).read(dir, filepath.Join(root, dir, "toy_amd64.s"))
	if err != nil {
		return err
	}
	return proveLanes(spec.Curve{Field: f, Lanes: []spec.LaneSpec{toy}}, kernels[0])
}

func TestLaneTraps(t *testing.T) {
	const last, bundle = "\tVZEROUPPER\n", "*[2][4]uint64"
	testTraps(t, toyLanes, func(src string) error { return proveToyLanes(t, src, 52, bundle) }, []trap{
		{"", "", "<nil>"},
		{"VPADDQ Y3, Y4, Y4\n\tVPERMQ", "VPERMQ", "a carry or high part does not cancel"},
		{"VPMADD52HUQ (DX), Y0", "VPMADD52LUQ (DX), Y0", "congruence"},
		{"VPSLLQ $2, Y5", "VPSLLQ $12, Y5, Y5; VPSRLQ $10, Y5", ":29: overflow: an unsigned operand"},
		{"VPSLLQ $2, Y5", "VPSLLQ $12, Y5, Y5; VPSRAQ $10, Y5", "overflow"},
		{"VPSRLQ $51", "VPSRLQ $50", "congruence"},
		{"$0x7ffffffffffff", "$0x7fffffffffff7", "congruence"},
		{"VPXORQ Y7, Y7, Y7", "", "overflow|congruence"},
		{"VPXORQ Y7, Y7, Y7", "VPXORQ Y0, Y6, Y7", "congruence"},
		{"$0xb1, Y2", "$0xb4, Y2", "congruence.*s:1"},
		{"NEGQ AX", "", "formula: element 1.*s:1"},
		{"KMOVB AX, K1", "", "no arithmetic"},
		{"MOVQ s+24(FP), AX", "MOVQ (SI), AX", "congruence"},
		{"VPSRLQ $51, Y2, Y3", "VPXORQ Y3, Y3, Y3; VMOVDQU64 Y2, Y8", "congruence"},
		{"VPSRLQ $51, Y2, Y3\n\tVPSRAQ $51, (BX), Y5\n\tVPANDQ.BCST mask<>(SB), Y2, Y2", "VPXORQ Y3, Y3, Y3; VPSRAQ $51, Y4, Y5", "output bound: limb 0"},
		{"VPANDQ.BCST mask", "VPANDQ mask", "outside mask"},
		{"$88-32", "$80-32", "outside the frame"},
		{"63(SP)", "48(SP)", "outside the frame"},
		{"ANDQ $-64, BX", "", "may not be a multiple of 32"},
		{"ANDQ $-64, BX", "ANDQ $-64, SI", "depends on where p is"},
		{"ANDQ $-64, BX", "MOVQ BX, CX; ANDQ $-64, BX; MOVQ AX, 1(CX)", "also be in its aligned part"},
		{"VMOVDQU64 (SI)", "VMOVDQA64 (SI)", "may not be a multiple of 32"},
		{last, "MOVQ AX, 56(SP)\n", "also be in its aligned part"},
		{last, "VMOVDQU64 Y2, (SI)\n", "a write to p"},
		{last, "VMOVDQU64 Y2, 40(DI)\n", "outside out"},
		{last, "VMOVDQU64 (SI), Y0\n", "aliasing: p is read where out"},
		{last, "VPERMQ $0, 40(DI), Y0\n", "outside out"},
		{last, "VPABSW Y0, Y0\n", "not understood"},
		{"VMOVDQU64 Y4, 32(DI)", "VMOVDQU64 Y4, K1, 32(DI)", "congruence"},
	})
	for want, err := range map[string]error{
		"may not fit 52 bits": proveToyLanes(t, toyLanes, 53, bundle),
		"output bound":        proveToyLanes(t, toyLanes, 51, bundle),
		"composition":         proveToyLanes(t, toyLanes, 52, "*[2][5]uint64"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
