//go:build !purego

package cpu

import syscpu "golang.org/x/sys/cpu"

// DITIsSet reports whether the thread is known to have its DIT bit set.
func DITIsSet() bool { return syscpu.ARM64.HasDIT && readDIT() != 0 }

func readDIT() (register uint64)
