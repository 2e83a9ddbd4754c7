//go:build (amd64 || 386) && !purego

package cpu

// MCDT reports whether the time that vector multiplications take may depend on
// their operands unless MXCSR is 0x1FBF, which Intel calls MXCSR Configuration
// Dependent Timing. It is no [Features] bit, since nothing may turn it off.
func MCDT() bool { return mcdt }

var mcdt = detectMCDT()

func detectMCDT() bool {
	var edx uint32
	maxLeaf, vendor, _, _ := cpuid(0, 0)
	if vendor == intel && maxLeaf >= 7 {
		if maxSubleaf, _, _, _ := cpuid(7, 0); maxSubleaf >= 2 {
			_, _, _, edx = cpuid(7, 2)
		}
	}
	return hasMCDT(vendor, edx)
}

// hasMCDT takes EDX of leaf 7, subleaf 2, where bit 5 is MCDT_NO.
func hasMCDT(vendor, edx uint32) bool { return vendor == intel && edx>>5&1 == 0 }
