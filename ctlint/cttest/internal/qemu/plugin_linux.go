package qemu

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

//go:embed plugin.c.txt
var source string

// A fork asks for its trace by calling getpid with arguments, which only the
// plugin reads: magic, a verb, an address, and for beginAt a file descriptor.
const (
	request = syscall.SYS_GETPID
	magic   = 0x63747465

	stopAt  = 1
	beginAt = 2
)

// The plugin is a deleted file that the emulator holds open, so that nothing
// is left behind.
const pluginOption = "file=/proc/self/fd/"

// Load reports whether the process runs under qemu-user, and if so what keeps
// it from tracing. Where only the plugin is missing, Load replaces the process
// with a new run of the same command that has it, so it must be called before
// the program does anything else.
func Load() (emulated bool, err error) {
	// QEMU answers for the guest in /proc/self, and for itself here.
	emulator, _ := os.Readlink("/proc/thread-self/exe")
	guest, _ := os.Executable()
	if guest == emulator || !strings.HasPrefix(filepath.Base(emulator), "qemu-") {
		return false, nil
	}
	if runtime.GOARCH == "386" {
		// Under qemu-i386 7.2 a handled signal crashes a Go program.
		var byDefault [8]uint64
		syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGCHLD), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
	if err := restart(emulator, guest); err != nil {
		return true, trace.Unavailable(err.Error())
	}
	return true, nil
}

func restart(emulator, guest string) error {
	line, err := os.ReadFile("/proc/thread-self/cmdline")
	if err != nil {
		return err
	}
	args := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
	var options []string
	if n := len(args) - len(os.Args); n > 1 && strings.HasPrefix(args[1], "-") {
		options = args[1:n]
	}
	if len(options) > 1 && options[0] == "-plugin" && strings.HasPrefix(options[1], pluginOption) {
		return nil
	}
	plugin, err := build(emulator, guest)
	if err != nil {
		return err
	}
	defer plugin.Close()
	fd, err := syscall.Dup(int(plugin.Fd())) // a duplicate stays open across exec
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	args = slices.Concat([]string{emulator, "-plugin", fmt.Sprint(pluginOption, fd)}, options, []string{guest}, os.Args[1:])
	return fmt.Errorf("restarting %s: %w", emulator, syscall.Exec(emulator, args, os.Environ()))
}

// build compiles the plugin for a version of the interface that the emulator
// accepts. QEMU 7 knows none after 1, and QEMU 9 none before 2.
func build(emulator, guest string) (*os.File, error) {
	dir, err := os.MkdirTemp("", "cttest")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "plugin.so")
	order := "LITTLE"
	if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
		order = "BIG"
	}
	lastByte := "0"
	if runtime.GOARCH == "amd64" {
		lastByte = "1"
	}
	var out []byte
	for _, version := range []string{"1", "2"} {
		cc := exec.Command("cc", "-O2", "-shared", "-fPIC", "-DVERSION="+version, "-DGUEST_ORDER=__ORDER_"+order+"_ENDIAN__",
			fmt.Sprint("-DREQUEST=", request), fmt.Sprint("-DMAGIC=", magic), fmt.Sprint("-DCHUNK=", chunk), "-DLAST_BYTE="+lastByte,
			"-o", path, "-x", "c", "-")
		cc.Stdin = strings.NewReader(source)
		if out, err = cc.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("compiling the QEMU plugin with cc: %w %s", err, out)
		}
		if out, err = exec.Command(emulator, "-plugin", "file="+path+",trial=on", guest).CombinedOutput(); err == nil {
			return os.Open(path)
		}
	}
	return nil, fmt.Errorf("%s does not load plugins (static builds cannot): %w %s", emulator, err, out)
}
