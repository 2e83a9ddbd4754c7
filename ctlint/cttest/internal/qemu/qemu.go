// Package qemu traces a job under qemu-user, with a plugin that it compiles
// with the host's C compiler.
//
// A test binary that already runs under qemu-user calls [Load] as it starts,
// and then [Compare]. One that runs on an amd64 processor calls [Rerun].
package qemu

// A Call identifies one check among those of a test binary.
type Call struct {
	Test  string // the full name of the test
	Index int    // how many checks that test has made before
}
