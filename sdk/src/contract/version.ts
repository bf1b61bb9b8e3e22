/** The version that a manifest's `sdk` range is matched against. A test keeps it equal to the package's. */
export const SDK_VERSION = '0.1.0';
