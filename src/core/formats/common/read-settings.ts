import { valueAt, type Path } from '../../json/path';
import { isPresent, type Json, type JsonObject } from '../../json/value';
import { SETTING_TYPES, type Settings } from '../../model/settings';
import { placed, type SettingPlaces } from './settings';

/** Makes a reader of one format's settings. `locate` gives a path as the body spells it. */
export function settingsReader(
  places: SettingPlaces,
  locate: (body: JsonObject, path: Path) => Path = (_, path) => path,
): (body: JsonObject) => Settings & { origins: Record<string, Path> } {
  const entries = placed(places);
  return (body) => {
    const settings: Record<string, Json> = {};
    const origins: Record<string, Path> = {};
    for (const [name, paths] of entries) {
      const path = paths.map((each) => locate(body, each)).find((each) => isPresent(valueAt(body, each)));
      const value = path && SETTING_TYPES[name](valueAt(body, path));
      if (!path || value === undefined) continue;
      settings[name] = value;
      origins[name] = path;
    }
    return { origins, ...(settings as Settings) };
  };
}
