/** The version that plugins are built with. A test keeps it equal to the package's. */
export const SDK_VERSION = '0.2.0';

/** Each version only adds to those before it, so a plugin runs if its range includes any of these. */
export const SUPPORTED_SDK_VERSIONS = ['0.1.0', SDK_VERSION];
