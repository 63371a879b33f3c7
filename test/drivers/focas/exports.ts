/** The functions that the shim promises. */
export const SHIM_EXPORTS = `
  cnc_startupprocess cnc_exitprocess cnc_allclibhndl3 cnc_freelibhndl cnc_settimeout
  cnc_sysinfo cnc_statinfo cnc_actf cnc_acts cnc_absolute cnc_machine cnc_getfigure
  cnc_rdaxisname cnc_rdspmeter cnc_rdprgnum cnc_exeprgname cnc_rdparam cnc_rdalmmsg cnc_clralm
  cnc_rdmacro cnc_wrmacro pmc_rdpmcrng pmc_wrpmcrng`
  .trim()
  .split(/\s+/)
  .sort();
