// Package settings keeps secrets in globals, for its importers to read.
package settings

import (
	"bytes"
	"cmp"
	"os"
	"strings"
)

type Config struct{ Addr, Token string }

var (
	Current *Config
	Phrase  = phrase()
	token   = cmp.Or(os.Getenv("API_TOKEN"), "dev")
	key     []byte
)

func getenv(name, fallback string) string {
	if v := os.Getenv(name); v != "" {
		return v
	}
	return fallback
}

func origin(name string) string {
	if os.Getenv(name) == "" {
		return "default"
	}
	return "environment"
}

func Load() { Current = &Config{getenv("ADDR", ":80"), getenv("ADMIN_TOKEN", "")} }

func IsDefault() bool { return origin("ADMIN_TOKEN") == "default" }

func Token() string { return token }

func Check(s string) bool { return s == token } // want `\[compare\]`

// A variable that is compared with a word such as "off" is a switch, unless it is marked.
func Switches(given string) []bool {
	auth := os.Getenv("PASSWORD_AUTH")
	return []bool{
		auth == "off", strings.ToLower(auth) != "true", strings.EqualFold(auth, "No"),
		auth == "hunter2",                // want `\[compare\]`
		auth == given,                    // want `\[compare\]`
		Phrase == "off",                  // want `\[compare\]`
		strings.EqualFold(Phrase, "off"), // want `\[call\]`
	}
}

// A secret that is written to a clone does not reach the original.
func Overwrite(original []byte) bool {
	clone := bytes.Clone(original)
	copy(clone, Phrase)
	if clone[0] == 0 { // want `\[branch\]`
		return false
	}
	return string(original) == "name"
}

//ct:secret return
func phrase() string { return os.Args[1] }

//ct:secret k
func SetKey(k []byte) { key = k }

func Key() []byte { return key }

func Literal(s string) bool {
	var password = "hunter2" //ct:secret
	return s == password     // want `\[compare\]`
}
