//go:build !purego

package cpu

import (
	"runtime/debug"
	"testing"
)

var OwnsVectors = ownsVectors

func TestSoftFloatWithCgoLeavesVectorsToC(t *testing.T) {
	for goarm, saves := range map[string]bool{
		"5": false, "5,softfloat": false, "6,softfloat": false, "7,softfloat": false,
		"6": true, "7": true, "5,hardfloat": true, "7,hardfloat": true,
	} {
		for cgo, want := range map[string]bool{"0": true, "1": saves} {
			settings := []debug.BuildSetting{{Key: "CGO_ENABLED", Value: cgo}, {Key: "GOARM", Value: goarm}}
			if got := ownsVectors(settings); got != want {
				t.Errorf("GOARM=%s CGO_ENABLED=%s: NEON allowed is %t, want %t", goarm, cgo, got, want)
			}
		}
	}
	if ownsVectors(nil) {
		t.Error("NEON is allowed in a build that records no settings")
	}
}
