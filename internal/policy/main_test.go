// Package policy holds the whole tree to the project's rules: its API, its layers, its
// names, and what every primitive must have. It is only tests.
package policy

import (
	"log"
	"os"
	"testing"
)

// TestMain runs the tests from the root of the module, to which all paths are relative.
func TestMain(m *testing.M) {
	if err := os.Chdir("../.."); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
