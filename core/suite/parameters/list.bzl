"""Every suite, strongest first. A new one is a parameter block in this folder, and a line here."""

load("//core/suite:suites.bzl", "suite")

SUITES = [
    suite("bls12-381", "bls12", "Bls12381Params", library = ("core/kernel/blst/bls12_381.h", "//core/kernel/blst", "WithBlst")),
    suite("bls12-377", "bls12", "Bls12377Params"),
    suite("ssp-1536", "ssp", "Ssp1536Params"),
    suite("sakke-1024", "ssp", "Sakke1024Params"),
    suite("bn254", "bn", "Bn254Params"),
    suite("sm9", "bn", "Sm9Params"),
    suite("ssp-512", "ssp", "Ssp512Params"),
    suite("mnt6-159", "mnt6", "Mnt6159Params"),
    suite("ss3-509", "ss3", "Ss3Params<509>"),
    suite("ss3-353", "ss3", "Ss3Params<353>"),
    suite("ss3-313", "ss3", "Ss3Params<313>"),
    suite("ss3-239", "ss3", "Ss3Params<239>"),
    suite("ss3-193", "ss3", "Ss3Params<193>"),
    suite("ss3-167", "ss3", "Ss3Params<167>"),
    suite("ss3-163", "ss3", "Ss3Params<163>"),
    suite("ss3-97", "ss3", "Ss3Params<97>"),
    suite("ss3-79", "ss3", "Ss3Params<79>"),
    suite("ss2-1223", "ss2", "Ss21223Params"),
    suite("ss2-271", "ss2", "Ss2271Params"),
    suite("tz2-103", "tz2", "Tz2103Params"),
]

def named(*names):
    return [s for s in SUITES if s.name in names]
